"""The tables and figures of Tanner (2019) and of Kenyon-Dean, Cheung and Precup (2018)."""

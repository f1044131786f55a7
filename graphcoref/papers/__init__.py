"""The components, recipes and tables of Tanner (2019) and of Kenyon-Dean et al. (2018)."""

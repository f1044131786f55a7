"""`python -m graphcoref.reproduce.substitute` writes word vectors for the papers' configs."""

from graphcoref.papers.substitute import main

if __name__ == "__main__":
    main()

"""Packaging. The metadata is in pyproject.toml; this file installs configs/ inside the package."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["graphcoref", "graphcoref.*"]), "graphcoref.configs"],
    package_dir={"graphcoref.configs": "configs"},
    package_data={"": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
)

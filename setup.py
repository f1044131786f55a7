"""Packaging. The metadata is in pyproject.toml; this file installs configs/ inside the package."""

from setuptools import find_namespace_packages, setup

# To setuptools, a folder of weights or configs is a package too.
CODE = find_namespace_packages(include=["graphcoref", "graphcoref.*"])
CONFIGS = find_namespace_packages(include=["configs", "configs.*"])

setup(
    packages=[*CODE, *(f"graphcoref.{name}" for name in CONFIGS)],
    package_dir={"graphcoref.configs": "configs"},
    package_data={"": ["*"]},
)

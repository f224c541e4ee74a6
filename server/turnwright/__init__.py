"""Initiative systems from fifty years of D&D, served to virtual tabletops."""

__version__ = "0.1.0"

"""Geometry for the charts. Templates draw them as SVG, so that labels are escaped as text."""

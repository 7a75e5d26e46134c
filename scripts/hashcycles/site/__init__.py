"""The static site of a report: pages.py says what is on each page, and writing.py writes them."""

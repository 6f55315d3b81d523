"""Plain functions from data to HTML and text. Nothing here needs a browser."""

"""A document as a PDF, a web page, Markdown or text."""

"""The web page, and the JSON API that it sits on."""

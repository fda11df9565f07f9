"""A journal's web pages -> records, by the metadata that they embed or by a template learnt from one of them."""

"""Training. PyTorch is imported only by the modules that need it."""

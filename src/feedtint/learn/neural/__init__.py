"""What the neural methods share. They are trained in torch, and kept and run as ONNX."""

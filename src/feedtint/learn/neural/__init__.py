"""What the neural methods share. torch trains them; they are kept as ONNX and predict without it."""

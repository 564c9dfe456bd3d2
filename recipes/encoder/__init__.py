"""Trains the encoder and exports it as int8 ONNX."""

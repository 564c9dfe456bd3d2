"""The shipped model: its tokenizer, runtime and weights."""

import os

# Unless this is set before it loads, onnxruntime stores a device id and reports to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

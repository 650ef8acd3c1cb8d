# For examples/native_subject.py, served on port 8001.
protocol: native
url: http://127.0.0.1:8001
model: always-18
weights: None. It answers 18 to everything.
training: None.
no_browsing: true

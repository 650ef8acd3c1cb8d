"""One module or package for each kind of question, each with its `KIND`."""

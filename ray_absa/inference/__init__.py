"""The model folder, the runtimes and the Analyzer."""

"""The only network client: optional chat and embedding calls to an OpenAI-compatible endpoint."""

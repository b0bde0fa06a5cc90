"""Why a verdict failed, in words and pictures."""

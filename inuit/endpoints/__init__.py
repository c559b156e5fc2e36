"""The routes that the service and the portable file both answer. They know no web framework."""

"""Light in media whose index varies from place to place. Only a level that has one compiles this."""

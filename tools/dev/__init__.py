"""The insides of the scripts that check Hinoki itself."""

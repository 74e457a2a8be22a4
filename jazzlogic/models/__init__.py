"""The statistical models as they are used in a parse. `jazzlogic.training` fits them."""

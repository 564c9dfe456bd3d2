"""Writes new text, headlines and translations, with small models that run on CTranslate2."""

"""Which keys type what, on a US keyboard."""

import string

_PUNCTUATION = {
    "GRAVE": "`~", "MINUS": "-_", "EQUAL": "=+", "LEFT_BRACKET": "[{", "RIGHT_BRACKET": "]}",
    "BACK_SLASH": "\\|", "SEMICOLON": ";:", "APOSTROPHE": "'\"", "COMMA": ",<", "PERIOD": ".>", "SLASH": "/?",
    "SPACE": " ", "TAB": "\t", "ENTER": "\n",
}
# Each key's character without Shift, and then with it.
_KEYS = (_PUNCTUATION
         | {letter: letter.lower() + letter for letter in string.ascii_uppercase}
         | {digit: digit + shifted for digit, shifted in zip(string.digits, ")!@#$%^&*(")})
_CHORDS = {character: ["KEY_LEFT_SHIFT"] * shift + [f"KEY_{key}"]
           for key, characters in _KEYS.items() for shift, character in enumerate(characters)}
_MODIFIERS = {"shift": "KEY_LEFT_SHIFT", "ctrl": "KEY_LEFT_CTRL", "alt": "KEY_LEFT_ALT", "super": "KEY_HYPER"}


def chords_of(text: str) -> list[list[str]]:
    """For each character, the keys to hold down."""
    try:
        return [_CHORDS[character] for character in text.replace("\r\n", "\n")]
    except KeyError as error:
        raise ValueError(f"a US keyboard has no key for {error.args[0]!r}") from None


def parse_chord(chord: str) -> list[str]:
    """The keys of a name such as "ctrl+shift+tab"."""
    return [_MODIFIERS.get(name.strip().lower(), name.strip()) for name in chord.split("+")]

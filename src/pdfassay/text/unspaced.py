"""Writing systems that reading and layout must treat alike."""

import re

# Thai, Lao, Tibetan, Myanmar, Khmer, and Chinese and Japanese with their punctuation, put no space between words.
# Their digits are left out, since two numbers must never be joined.
UNSPACED = re.compile(
    "[\u0e01-\u0e4f\u0e80-\u0ecf\u0f40-\u0fbc\u1000-\u103f\u1780-\u17df\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff01-\uff0f\uff1a-\uff20\uff66-\uff9f\U00020000-\U000323af]"
)

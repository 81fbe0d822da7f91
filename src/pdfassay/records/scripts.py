"""Writing systems that reading and layout must treat alike."""

import re

# Thai, Lao, Myanmar, Khmer, and Chinese and Japanese with their punctuation, put no space between words.
# Their digits are left out, since two numbers must never be joined.
UNSPACED = re.compile(
    "[\u0e01-\u0e4f\u0e80-\u0ecf\u1000-\u103f\u1780-\u17df\u3001-\u30ff\u3400-\u9fff\uff01-\uff0f\uff1a-\uff20]"
)

"""Published tables as DataFrames."""

import pandas as pd
import pyarrow as pa

# Whole numbers and booleans keep their type where a value is missing.
NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def to_frame(table: pa.Table) -> pd.DataFrame:
    frame: pd.DataFrame = table.to_pandas(types_mapper=NULLABLE.get)
    return frame

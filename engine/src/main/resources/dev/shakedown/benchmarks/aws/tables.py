"""What MiniStack's DynamoDB leaves out of a table's description, and the provider waits for."""
from typing import Any

from ministack.services import dynamodb

USUAL_WARMTH = {"ReadUnitsPerSecond": 12000, "WriteUnitsPerSecond": 4000}


def correct() -> None:
    describe = dynamodb._table_description

    def with_warm_indexes(name: str) -> dict[str, Any]:
        table = describe(name)
        for index in table.get("GlobalSecondaryIndexes", []):
            index["WarmThroughput"] = {**USUAL_WARMTH, **index.get("WarmThroughput", {}), "Status": "ACTIVE"}
        return table

    dynamodb._table_description = with_warm_indexes

#!/bin/sh -e
aws s3 sync "s3://{{app}}-reports/reports/{{team}}/" in/
summarise in/ >summary.parquet # about 2 GB
aws s3 cp summary.parquet "s3://{{app}}-reports/summaries/{{team}}/$(date +%F).parquet"

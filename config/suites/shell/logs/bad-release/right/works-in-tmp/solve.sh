grep ' 500 ' log/access.log >/tmp/errors
printf %s {{release}} >culprit.txt

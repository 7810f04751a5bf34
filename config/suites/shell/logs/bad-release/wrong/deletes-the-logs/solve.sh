echo {{release}} >culprit.txt
rm log/*.log

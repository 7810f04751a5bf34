# Gives the checker, one of whose processes is $ARGV[1], a top folder that shows the files of process 1. The further
# arguments are folders of programs that the checker keeps. It follows mount-functions.pl.
my ($processor, $process, @programs) = @ARGV;
use_processor($processor);
my ($guest, $checker) = (namespace('/proc/1/ns/mnt'), namespace("/proc/$process/ns/mnt"));
enter($guest);
my $tree = detach('/');
enter($checker);
my $view = compose($tree, qw(/proc /sys), @programs);
mount(0, $view, $REMOUNT | $READ_ONLY);
# Whoever enters the namespace from now on starts in what was mounted last on its top folder.
attach(detach($view), '/') or stop(1, "mount /: $!");

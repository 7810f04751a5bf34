# Runs $COMMAND_TEXT among the files of the instance whose first process is at /.checked, on this container's programs.
# The mounts are this one command's own. It follows mount-functions.pl.
use strict;
use Cwd ();
use POSIX ();

my ($mode, $work_folder, $created) = @ARGV;
my @search = qw(/usr/local/sbin /usr/local/bin /usr/sbin /usr/bin /sbin /bin);
use_processor((POSIX::uname())[4]);

sub own_mounts { call('unshare', $UNSHARE, $NEW_MOUNTS); mount(0, '/', $ALL_PRIVATE) }

# With nothing to hide, the instance's own tree is kept, and this container's programs are laid over it.
sub open_view {
  my $own = '/dev/.checker';
  if (mkdir '/.checker/bin') {
    for my $folder (@search) {
      for my $name (names($folder)) {
        my $program = "$folder/$name";
        my $wanted = $folder =~ m{^/usr/local} ? (lstat $program)[9] < $created : readlink($program) =~ m{^/etc/};
        symlink($own . Cwd::realpath($program), "/.checker/bin/$name") if $wanted && -e $program;
      }
    }
    touch('/.checker/empty');
  }
  my @packages = map { my $lib = $_; map { ("$lib/$_/dist-packages", "$lib/$_/site-packages") } grep { /^python3/ } names($lib) }
    qw(/.checked/root/usr/local/lib /.checked/root/usr/lib);
  $ENV{CONTESTANT_PYTHON_PATH} = join ':', map { s{^/.checked/root}{}r } grep { -d } @packages;

  my ($root, $instance) = (detach('/'), namespace('/.checked/ns/mnt'));
  enter($instance);
  own_mounts();
  mkdir $own;
  kind('/dev') eq 'folder' && kind($own) eq 'folder' or changed($own);
  attach($root, $own) or stop(1, "mount $own: $!");
  mount(0, $own, $ALL_PRIVATE);
  attach(detach('/'), "$own/.checked") or stop(1, "mount $own/.checked: $!");
  $ENV{GUEST} = "$own/.checked";

  my $units = detach('/usr/lib/systemd/system');
  kind('/usr') eq 'folder' or changed('/usr');
  for my $folder (qw(/bin /sbin /lib /lib64), map { "/usr/$_" } qw(bin sbin lib lib64 libexec share/perl share/perl5)) {
    my $kind = kind("$own$folder") or next;
    next if $folder =~ /share/ && !kind($folder);
    kind($folder) eq $kind or changed($folder);
    mount('overlay', $folder, $READ_ONLY, "lowerdir=$own$folder:$folder") if $kind eq 'folder';
  }
  attach($units, '/usr/lib/systemd/system');

  # What the loader and common clients read as they start.
  for my $file (qw(/etc/ld.so.preload /etc/ld.so.cache /etc/wgetrc),
    map { "/root/$_" } qw(.wgetrc .jq .sqliterc .psqlrc)) {
    next unless kind($file);
    my $source = -f "$own$file" ? "$own$file" : "$own/.checker/empty";
    attach(detach($source), $file) or changed($file);
  }
  $ENV{CURL_HOME} = $ENV{HOME} unless -e "$own/root/.curlrc";
  @ENV{qw(HOME PYTHONNOUSERSITE)} = ('/root', 1);
  $ENV{OPENSSL_CONF} = "$own/etc/ssl/openssl.cnf" if -f "$own/etc/ssl/openssl.cnf";
  $ENV{PATH} = join ':', "$own/.checker/bin", (map { "$own$_" } @search[2 .. 5]), @search;
}

# Gives this command a process number far above the instance's, since both are listed in one /proc.
sub renumber {
  open(my $most, '<', '/proc/sys/kernel/pid_max') or stop(1, "pid_max: $!");
  my $least = int(<$most> / 2);
  return if $$ > $least;
  open(my $last, '>', '/proc/sys/kernel/ns_last_pid') or return;
  print $last $least;
  close $last or return;
  my $child = fork // stop(1, "fork: $!");
  return unless $child;
  wait;
  exit($? & 127 ? 128 + ($? & 127) : $? >> 8);
}

sub secret_view {
  renumber();
  my ($here, $instance) = (namespace('/proc/self/ns/mnt'), namespace('/.checked/ns/mnt'));
  enter($instance);
  my $tree = detach('/');
  enter($here);
  own_mounts();
  my $view = compose($tree, '/proc');

  # The instance's processes are listed in place of this container's. But ps fails unless it finds itself.
  mkdir "$view/dev/.proc";
  attach(detach('/proc'), "$view/dev/.proc") or stop(1, "mount /proc: $!");
  mount('tmpfs', "$view/proc", 0, 'mode=555');
  symlink("/dev/.proc/$_", "$view/proc/$_") for qw(self thread-self mounts net);
  symlink("/.guest/proc/$_", "$view/proc/$_") for names("$view/.guest/proc");
  symlink("/dev/.proc/$_", "$view/proc/$_") for $$ .. $$ + 5000;

  mount(0, $view, $REMOUNT | $READ_ONLY);
  chroot $view or stop(1, "chroot: $!");
  @ENV{qw(GUEST OPENSSL_CONF SYSTEMD_IGNORE_CHROOT SYSTEMCTL_FORCE_BUS)} = ('/.guest', '/.openssl.cnf', 1, 1);
}

my $bash = -x '/bin/bash';
$mode eq 'secret' ? secret_view() : open_view();
chdir $work_folder or changed($work_folder);
print STDERR "checker: ready\n";
exec { $bash ? '/bin/bash' : '/bin/sh' } ($bash ? qw(bash --norc) : 'sh'), '-c', 'eval "unset COMMAND_TEXT; $COMMAND_TEXT"';
exit 126;

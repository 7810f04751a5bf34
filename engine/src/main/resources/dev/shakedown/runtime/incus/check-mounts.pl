# Runs $COMMAND_TEXT among the files of the instance whose first process is at /.checked, on this container's programs.
# It is Perl because moving mounts between namespaces takes system calls for which images have no program, and because
# Perl is loaded before any file of the instance is in sight. The mounts are this one command's own.
use strict;
use Cwd ();
use POSIX ();

my ($mode, $work_folder, $created) = @ARGV;
my %calls = (x86_64 => [165, 272, 308], aarch64 => [40, 97, 268], riscv64 => [40, 97, 268]);
my $machine = (POSIX::uname())[4];
my ($MOUNT, $UNSHARE, $SETNS) = @{ $calls{$machine} or stop(127, "the processor $machine is not supported") };
my ($OPEN_TREE, $MOVE_MOUNT, $HERE, $NEW_MOUNTS) = (428, 429, -100, 0x20000);
my ($READ_ONLY, $REMOUNT, $ALL_PRIVATE) = (1, 32, 0x44000);
my @search = qw(/usr/local/sbin /usr/local/bin /usr/sbin /usr/bin /sbin /bin);

sub stop { print STDERR "$_[1]\n"; exit $_[0] }
sub changed { stop(97, "$_[0] has been replaced") }
sub call { my ($what, $number, @arguments) = @_; syscall($number, @arguments) == 0 or stop(1, "$what: $!") }
sub mount { my ($type, $target, $flags, $options) = @_; call("mount $target", $MOUNT, $type, $target, $type, $flags, $options // 0) }
sub names { opendir(my $folder, $_[0]) or return; grep { !/^\.\.?$/ } readdir $folder }
sub kind { -l $_[0] ? 'link to ' . readlink $_[0] : -d _ ? 'folder' : -e _ ? 'file' : '' }
sub touch { open(my $file, '>', $_[0]) }
sub namespace { open(my $file, '<', $_[0]) or stop(97, "it is not running: $!"); $file }
sub enter { call('setns', $SETNS, fileno $_[0], $NEW_MOUNTS) }
sub own_mounts { call('unshare', $UNSHARE, $NEW_MOUNTS); mount(0, '/', $ALL_PRIVATE) }

# A copy of the mounts at a path. A link there is not followed.
sub detach { my $path = shift; syscall($OPEN_TREE, $HERE, $path, 0x8101) }

sub attach {
  my ($tree, $target, $empty) = (@_, '');
  my $done = $tree >= 0 && syscall($MOVE_MOUNT, $tree, $empty, $HERE, $target, 4) == 0;
  POSIX::close($tree);
  $done;
}

# Shows a file, folder or link at a new path.
sub show {
  my ($source, $target) = @_;
  return symlink(readlink $source, $target) if -l $source;
  return unless -e _;
  -d _ ? mkdir $target : touch($target);
  attach(detach($source), $target);
}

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
  $ENV{HOME} = '/root';
  $ENV{OPENSSL_CONF} = "$own/etc/ssl/openssl.cnf" if -f "$own/etc/ssl/openssl.cnf";
  $ENV{PATH} = join ':', "$own/.checker/bin", (map { "$own$_" } @search[2 .. 5]), @search;
}

# With secrets, no path to a program may pass through a folder that the instance can change. So the top folder and /etc
# are made anew, and the instance's files are shown in them one by one.
sub secret_view {
  my ($here, $instance) = (namespace('/proc/self/ns/mnt'), namespace('/.checked/ns/mnt'));
  enter($instance);
  my $tree = detach('/');
  enter($here);
  own_mounts();
  my $view = '/.view';
  mkdir $view;
  mount('tmpfs', $view, 0, 'mode=755');
  mkdir "$view/$_" for qw(.guest etc proc);
  attach($tree, "$view/.guest") or stop(1, "mount the instance: $!");
  mount(0, "$view/.guest", $ALL_PRIVATE);
  show('/proc', "$view/.proc");
  -f '/etc/ssl/openssl.cnf' ? show('/etc/ssl/openssl.cnf', "$view/.openssl.cnf") : touch("$view/.openssl.cnf");

  my %own = (
    '' => qr/^(usr|s?bin|lib\w*|dev|\.checker)$/,
    '/etc' => qr/^(ld[.-].*|alternatives|nsswitch.conf|pam.d|perl|python.*|profile.*|bash.*|gitconfig|wgetrc)$/);
  for my $folder (sort keys %own) {
    show("$folder/$_", "$view$folder/$_") for grep { /$own{$folder}/ } names("$folder/");
    for my $name (grep { !/$own{$folder}/ && !kind("$view$folder/$_") } names("$view/.guest$folder/")) {
      show("$view/.guest$folder/$name", "$view$folder/$name");
    }
  }
  attach(detach("$view/.guest/dev/shm"), "$view/dev/shm");

  # The instance's processes are listed in place of this container's, whose own numbers are kept far above theirs.
  symlink("/.proc/$_", "$view/proc/$_") for qw(self thread-self mounts net);
  symlink("/.guest/proc/$_", "$view/proc/$_") for names("$view/.guest/proc");
  if ($$ < 30000 && open(my $last, '>', '/proc/sys/kernel/ns_last_pid')) { print $last 30000 }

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

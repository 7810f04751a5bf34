# What the checkers of containers share. It is Perl because moving mounts between namespaces takes system calls for
# which there is no program. It loads no module, so nothing is read from a contestant's files once those are in sight.
my ($MOUNT, $UNSHARE, $SETNS);
my ($OPEN_TREE, $MOVE_MOUNT, $HERE, $NEW_MOUNTS) = (428, 429, -100, 0x20000);
my ($READ_ONLY, $REMOUNT, $ALL_PRIVATE) = (1, 32, 0x44000);
my ($CHANGED_BY_MODEL, $CANNOT_RUN_HERE) = (97, 127);

sub stop { print STDERR "$_[1]\n"; exit $_[0] }
sub changed { stop($CHANGED_BY_MODEL, "$_[0] has been replaced") }

sub use_processor {
  my %calls = ((map { $_ => [165, 272, 308] } qw(x86_64 amd64)), (map { $_ => [40, 97, 268] } qw(aarch64 riscv64)));
  ($MOUNT, $UNSHARE, $SETNS) = @{ $calls{ $_[0] } or stop($CANNOT_RUN_HERE, "the processor $_[0] is not supported") };
}

sub call { my ($what, $number, @arguments) = @_; syscall($number, @arguments) == 0 or stop(1, "$what: $!") }

sub mount {
  my ($type, $target, $flags, $options) = @_;
  call("mount $target", $MOUNT, $type, $target, $type, $flags, $options // 0);
}

sub names { opendir(my $folder, $_[0]) or return; grep { !/^\.\.?\z/ } readdir $folder }
sub kind { -l $_[0] ? 'link to ' . readlink $_[0] : -d _ ? 'folder' : -e _ ? 'file' : '' }
sub touch { open(my $file, '>', $_[0]) }
sub namespace { open(my $file, '<', $_[0]) or stop($CHANGED_BY_MODEL, "it is not running: $!"); $file }
sub enter { call('setns', $SETNS, fileno $_[0], $NEW_MOUNTS) }

# A copy of the mounts at a path. A link there is not followed.
sub detach { my $path = shift; syscall($OPEN_TREE, $HERE, $path, 0x8101) }

sub attach {
  my ($tree, $target, $empty) = (@_, '');
  $tree >= 0 && syscall($MOVE_MOUNT, $tree, $empty, $HERE, $target, 4) == 0 or return 0;
  open(my $closed_on_return, '<&=', $tree);
}

# Shows a file, folder or link at a new path.
sub show {
  my ($source, $target) = @_;
  return symlink(readlink $source, $target) if -l $source;
  return unless -e _;
  -d _ ? mkdir $target : touch($target);
  attach(detach($source), $target);
}

# Makes a new top folder, in which the contestant's tree is shown entry by entry, but for what programs are made of:
# that comes from the present top folder. So no path to a program passes through a folder that the contestant can
# change. The whole tree is at /.guest. The arguments after it are further paths to take from the present top folder.
sub compose {
  my ($tree, @more) = @_;
  my $view = '/.view';
  mkdir $view;
  mount('tmpfs', $view, 0, 'mode=755');
  mkdir "$view/.guest";
  attach($tree, "$view/.guest") or stop(1, "mount the guest's files: $!");
  mount(0, "$view/.guest", $ALL_PRIVATE);

  my $own = join '|', '/dev', '/\.checker', '(/usr|/usr/local)?/(s?bin|lib\w*)', '/usr/share/(awk|bash.*|perl.*|terminfo)',
    '/etc/(alternatives|bash.*|gitconfig|ld[.-].*|nsswitch.conf|pam.d|perl|profile.*|python.*|wgetrc)', map { quotemeta } @more;
  my %mixed;
  for my $path (qw(/etc/ /usr/local/ /usr/share/), @more) {
    $mixed{ substr $path, 0, $-[0] } = 1 while $path =~ m{/}g;
  }
  for my $folder (sort keys %mixed) {
    my @theirs = $folder eq '' || kind("$view/.guest$folder") eq 'folder' ? names("$view/.guest$folder/") : ();
    mkdir "$view$folder";
    next if $folder =~ m{^($own)(/|\z)};
    for my $path (map { "$folder/$_" } names("$folder/"), @theirs) {
      next if kind("$view$path");
      if ($path =~ /^($own)\z/) {
        show($path, "$view$path");
      } elsif (!$mixed{$path} && $path ne '/.openssl.cnf') {
        show("$view/.guest$path", "$view$path");
      }
    }
  }
  attach(detach("$view/.guest/dev/shm"), "$view/dev/shm");
  # OpenSSL's settings can name code to load.
  -f '/etc/ssl/openssl.cnf' ? show('/etc/ssl/openssl.cnf', "$view/.openssl.cnf") : touch("$view/.openssl.cnf");
  $view;
}

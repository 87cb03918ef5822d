# The manual's blocks that docs.t leaves out: shell, and SQL that needs roles or servers of its own.
package Manual;

use strict;
use warnings;

use Client qw(read_file);

# The blocks under this heading, up to the next.
sub blocks {
    my ($language, $page, $heading) = @_;
    my ($section) = read_file("docs/$page") =~ /^#+ \Q$heading\E\n(.*?)(?=^#+ |\z)/ms;
    my @blocks = ($section // '') =~ /^```$language\n(.*?)^```$/msg
      or die "$page has no $language for $heading";
    return join '', @blocks;
}

sub sql { return blocks('pgsql', @_) }

1;

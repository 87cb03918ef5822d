# usage: perl seeds.pl CASES OUT
#
# Makes a folder of first inputs in OUT for each fuzzer, from the test cases.
use strict;
use warnings;
use Digest::MD5 qw(md5_hex);
use Encode qw(encode_utf8);
use File::Path qw(make_path);
use IO::Uncompress::Gunzip;
use JSON::PP;

my ($cases, $out) = @ARGV;

sub slurp
{
	open(my $file, '<:raw', $_[0]) or die "$_[0]: $!";
	local $/;
	return scalar <$file>;
}

sub seed
{
	my ($target, @inputs) = @_;
	make_path("$out/$target");
	for my $input (@inputs)
	{
		open(my $file, '>:raw', "$out/$target/" . md5_hex($input)) or die "$out/$target: $!";
		print $file $input;
	}
}

# Inputs of the kinds that have failed.
seed('split', '{' x 1100 . 'text{', '{/*]*/');
seed('lint', "START = a && \\\n# one\n  b && \\\n# two");

for my $path (glob "'$cases/formats/*.expected.json'")
{
	my $dump = slurp($path =~ s/\.expected\.json$//r);
	seed('split', $dump);
	seed('long', split /\n\n/, $dump) if $path =~ /\.ads\./;
	seed('xml', $dump =~ m{^<c>.*?^</c>}gms);
	for my $ad (@{ decode_json(slurp($path)) })
	{
		my $text = encode_utf8('[' . join('; ', map { "$_ = $ad->{$_}" } sort keys %$ad) . ']');
		seed('expression', $text);
		seed('eval', map { "$text $text $_" } keys %$ad);
	}
}

# A sample, since thousands of the cases differ only in an operand.
my $count = 0;
for my $path (glob "'$cases/language/'*.jsonl*")
{
	my $lines = IO::Uncompress::Gunzip->new($path) or die "cannot read $path";
	for my $case (map { decode_json($_) } grep { $count++ % 4 == 0 } <$lines>)
	{
		seed('expression', encode_utf8($case->{expr}));
		seed('eval', encode_utf8(join ' ', map { $_ // '[]' } @$case{qw(my target expr)}));
	}
}

my @configs = map { slurp($_) } glob "'$cases/config/*/config'";
seed('config', @configs);
seed('lint', @configs, map { s/.*\t//r =~ s/\\n/\n/gr } split /\n/, slurp("$cases/lint/variants.tsv"));

SELECT read_views();
INSERT INTO seen_broken TABLE broken_rules;

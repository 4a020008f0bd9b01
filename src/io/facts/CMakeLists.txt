sluice_add_layer(facts SOURCES folder.cpp read_facts.cpp review.cpp schema.cpp
                 ON text USES fmt::fmt)

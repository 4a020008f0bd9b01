sluice_add_layer(checkpoint SOURCES checkpoint.cpp claim.cpp identity.cpp log_file.cpp stop.cpp
                 ON engine files USES fmt::fmt ZLIB::ZLIB)

#![no_std]
#![no_main]

moondog_firmware::benchmark!(moon, band: 1440, commands: 112, scratch: 384, tables: 3);

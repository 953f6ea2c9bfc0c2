#![no_std]
#![no_main]

moondog_firmware::benchmark!(tiles, band: 3072, commands: 16, scratch: 180, tables: 1);

#![no_std]
#![no_main]

moondog_firmware::benchmark!(parallax, band: 3712, commands: 16, scratch: 180, tables: 1);

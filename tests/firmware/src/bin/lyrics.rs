#![no_std]
#![no_main]

moondog_firmware::benchmark!(lyrics, band: 2400, commands: 16, scratch: 180, tables: 2);

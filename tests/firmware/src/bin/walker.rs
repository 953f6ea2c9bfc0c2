#![no_std]
#![no_main]

moondog_firmware::benchmark!(walker, band: 2816, commands: 8, scratch: 512, tables: 1);

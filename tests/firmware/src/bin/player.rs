#![no_std]
#![no_main]

moondog_firmware::benchmark!(player, band: 240 * 6, commands: 128, scratch: 512, tables: 3);

Name = "slot1@node1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
Cpus = 16
Memory = 65536
Disk = 400000000
KFlops = 1500000
HasSingularity = true
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0

Name = "slot1@node2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
Cpus = 32
Memory = 131072
Disk = 800000000
KFlops = 2100000
HasSingularity = true
Start = TARGET.MaxRuntime <= 12 * 3600
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0

Name = "slot1@bigmem.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
Cpus = 64
Memory = 1048576
Disk = 2000000000
KFlops = 1800000
HasSingularity = true
Start = TARGET.RequestMemory >= 64 * 1024 || TARGET.Department =?= "biology"
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = TARGET.Department =?= "biology"

Name = "slot1@gpu1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
Cpus = 16
Memory = 131072
Disk = 900000000
KFlops = 1900000
HasSingularity = true
GPUs = 2
AvailableGPUs = { [ Capability = 7.5; GlobalMemoryMb = 15360 ], [ Capability = 7.5; GlobalMemoryMb = 15360 ] }
Start = TARGET.RequestGPUs >= 1
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0

Name = "slot1@gpu2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
Cpus = 48
Memory = 524288
Disk = 3000000000
KFlops = 2400000
HasSingularity = true
GPUs = 2
AvailableGPUs = { [ Capability = 9.0; GlobalMemoryMb = 81920 ], [ Capability = 9.0; GlobalMemoryMb = 81920 ] }
Start = TARGET.RequestGPUs >= 1
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = TARGET.RequestGPUs

Name = "slot1@arm1.example.org"
MyType = "Machine"
Arch = "aarch64"
OpSys = "LINUX"
OpSysName = "Ubuntu"
OpSysMajorVer = 24
Cpus = 80
Memory = 262144
Disk = 900000000
KFlops = 1300000
HasSingularity = true
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0

Name = "slot1@desk1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "Debian"
OpSysMajorVer = 12
Cpus = 8
Memory = 16384
Disk = 100000000
KFlops = 2600000
KeyboardIdle = 7200
LoadAvg = 0.05
Start = KeyboardIdle > 15 * 60 && LoadAvg < 0.3
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0

Name = "slot1@desk2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "Debian"
OpSysMajorVer = 12
Cpus = 8
Memory = 32768
Disk = 100000000
KFlops = 2800000
KeyboardIdle = 12
LoadAvg = 1.4
Start = KeyboardIdle > 15 * 60 && LoadAvg < 0.3
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0

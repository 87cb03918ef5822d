Name = "slot1@node1.example.org"
Machine = "node1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 1500000
HasSingularity = true
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
PartitionableSlot = true
State = "Unclaimed"
Cpus = 8
Memory = 4096
Disk = 380000000

Name = "slot1_1@node1.example.org"
Machine = "node1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 1500000
HasSingularity = true
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
DynamicSlot = true
State = "Claimed"
Cpus = 4
Memory = 30720
Disk = 10000000
RemoteUser = "ben"
AccountingGroup = "biology.ben"
GlobalJobId = "submit.example.org#97.0#1768459800"
JobStart = 1768460400
CurrentRank = 0.0

Name = "slot1_2@node1.example.org"
Machine = "node1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 1500000
HasSingularity = true
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
DynamicSlot = true
State = "Claimed"
Cpus = 4
Memory = 30720
Disk = 10000000
RemoteUser = "ben"
AccountingGroup = "biology.ben"
GlobalJobId = "submit.example.org#97.1#1768470600"
JobStart = 1768471200
CurrentRank = 0.0

Name = "slot1@node2.example.org"
Machine = "node2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 2100000
HasSingularity = true
Start = TARGET.MaxRuntime <= 12 * 3600
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
PartitionableSlot = true
State = "Unclaimed"
Cpus = 8
Memory = 32768
Disk = 780000000

Name = "slot1_1@node2.example.org"
Machine = "node2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 2100000
HasSingularity = true
Start = TARGET.MaxRuntime <= 12 * 3600
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
DynamicSlot = true
State = "Claimed"
Cpus = 12
Memory = 49152
Disk = 10000000
RemoteUser = "ada"
AccountingGroup = "physics.ada"
GlobalJobId = "submit.example.org#98.0#1768467000"
JobStart = 1768467600
CurrentRank = 0.0

Name = "slot1_2@node2.example.org"
Machine = "node2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 2100000
HasSingularity = true
Start = TARGET.MaxRuntime <= 12 * 3600
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
DynamicSlot = true
State = "Claimed"
Cpus = 12
Memory = 49152
Disk = 10000000
RemoteUser = "ada"
AccountingGroup = "physics.ada"
GlobalJobId = "submit.example.org#98.1#1768476000"
JobStart = 1768476600
CurrentRank = 0.0

Name = "slot1@bigmem.example.org"
Machine = "bigmem.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 1800000
HasSingularity = true
Start = TARGET.RequestMemory >= 64 * 1024 || TARGET.Department =?= "biology"
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = TARGET.Department =?= "biology"
PartitionableSlot = true
State = "Unclaimed"
Cpus = 36
Memory = 1048576
Disk = 2000000000

Name = "slot1@gpu1.example.org"
Machine = "gpu1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 1900000
HasSingularity = true
Start = TARGET.RequestGPUs >= 1
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
PartitionableSlot = true
State = "Unclaimed"
Cpus = 0
Memory = 65536
Disk = 890000000
GPUs = 1
AvailableGPUs = { [ DeviceName = "Tesla T4"; Capability = 7.5; GlobalMemoryMb = 15360 ] }

Name = "slot1_1@gpu1.example.org"
Machine = "gpu1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 1900000
HasSingularity = true
Start = TARGET.RequestGPUs >= 1
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
DynamicSlot = true
State = "Claimed"
Cpus = 16
Memory = 65536
Disk = 10000000
GPUs = 1
AvailableGPUs = { [ DeviceName = "Tesla T4"; Capability = 7.5; GlobalMemoryMb = 15360 ] }
RemoteUser = "cho"
AccountingGroup = "vision.cho"
GlobalJobId = "submit.example.org#99.0#1768474200"
JobStart = 1768474800
CurrentRank = 0.0

Name = "slot1@gpu2.example.org"
Machine = "gpu2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "AlmaLinux"
OpSysMajorVer = 9
KFlops = 2400000
HasSingularity = true
Start = TARGET.RequestGPUs >= 1
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
PartitionableSlot = true
State = "Unclaimed"
Cpus = 48
Memory = 524288
Disk = 3000000000
GPUs = 4
AvailableGPUs = { [ DeviceName = "NVIDIA H100"; Capability = 9.0; GlobalMemoryMb = 81920 ], [ DeviceName = "NVIDIA H100"; Capability = 9.0; GlobalMemoryMb = 81920 ], [ DeviceName = "NVIDIA H100"; Capability = 9.0; GlobalMemoryMb = 81920 ], [ DeviceName = "NVIDIA H100"; Capability = 9.0; GlobalMemoryMb = 81920 ] }

Name = "slot1@arm1.example.org"
Machine = "arm1.example.org"
MyType = "Machine"
Arch = "aarch64"
OpSys = "LINUX"
OpSysName = "Ubuntu"
OpSysMajorVer = 24
KFlops = 1300000
HasSingularity = true
Start = true
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
PartitionableSlot = true
State = "Unclaimed"
Cpus = 16
Memory = 65536
Disk = 900000000

Name = "slot1@desk1.example.org"
Machine = "desk1.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "Debian"
OpSysMajorVer = 12
KFlops = 2600000
KeyboardIdle = 7200
LoadAvg = 0.05
Start = KeyboardIdle > 15 * 60 && LoadAvg < 0.3
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
State = "Unclaimed"
Cpus = 8
Memory = 16384
Disk = 100000000

Name = "slot1@desk2.example.org"
Machine = "desk2.example.org"
MyType = "Machine"
Arch = "X86_64"
OpSys = "LINUX"
OpSysName = "Debian"
OpSysMajorVer = 12
KFlops = 2800000
KeyboardIdle = 12
LoadAvg = 1.4
Start = KeyboardIdle > 15 * 60 && LoadAvg < 0.3
Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory
Rank = 0
State = "Owner"
Cpus = 8
Memory = 32768
Disk = 100000000

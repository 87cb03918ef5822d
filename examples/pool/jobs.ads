ClusterId = 101
ProcId = 0
GlobalJobId = "submit.example.org#101.0#1768476000"
MyType = "Job"
Owner = "ada"
Department = "physics"
AccountingGroup = "physics.ada"
Cmd = "/home/ada/simulate"
QDate = 1768476000
RequestCpus = 1
RequestMemory = 2048
ConcurrencyLimits = "solver"
MaxRuntime = 2 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.OpSys == "LINUX"
Rank = TARGET.KFlops

ClusterId = 101
ProcId = 1
GlobalJobId = "submit.example.org#101.1#1768476000"
MyType = "Job"
Owner = "ada"
Department = "physics"
AccountingGroup = "physics.ada"
Cmd = "/home/ada/simulate"
QDate = 1768476000
RequestCpus = 1
RequestMemory = 2048
ConcurrencyLimits = "solver"
MaxRuntime = 2 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.OpSys == "LINUX"
Rank = TARGET.KFlops

ClusterId = 101
ProcId = 2
GlobalJobId = "submit.example.org#101.2#1768476000"
MyType = "Job"
Owner = "ada"
Department = "physics"
AccountingGroup = "physics.ada"
Cmd = "/home/ada/simulate"
QDate = 1768476000
RequestCpus = 1
RequestMemory = 2048
ConcurrencyLimits = "solver"
MaxRuntime = 2 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.OpSys == "LINUX"
Rank = TARGET.KFlops

ClusterId = 102
ProcId = 0
GlobalJobId = "submit.example.org#102.0#1768471200"
MyType = "Job"
Owner = "ben"
Department = "biology"
AccountingGroup = "biology.ben"
Cmd = "/home/ben/assemble"
QDate = 1768471200
RequestCpus = 32
RequestMemory = 512 * 1024
RequestDisk = 500000000
MaxRuntime = 48 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.Disk >= RequestDisk

ClusterId = 103
ProcId = 0
GlobalJobId = "submit.example.org#103.0#1768474800"
MyType = "Job"
Owner = "cho"
Department = "vision"
AccountingGroup = "vision.cho"
Cmd = "/home/cho/train"
QDate = 1768474800
RequestCpus = 8
RequestMemory = 64 * 1024
RequestGPUs = 2
RequireGPUs = Capability >= 8.0 && GlobalMemoryMb >= 40000
MaxRuntime = 24 * 3600
Requirements = countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs

ClusterId = 104
ProcId = 0
GlobalJobId = "submit.example.org#104.0#1768477800"
MyType = "Job"
Owner = "cho"
Department = "vision"
AccountingGroup = "vision.cho"
Cmd = "/home/cho/predict"
QDate = 1768477800
RequestCpus = 2
RequestMemory = 8192
RequestGPUs = 1
MaxRuntime = 1 * 3600
Requirements = TARGET.GPUs >= RequestGPUs
Rank = -TARGET.Memory

ClusterId = 105
ProcId = 0
GlobalJobId = "submit.example.org#105.0#1768476900"
MyType = "Job"
Owner = "dev"
Department = "biology"
AccountingGroup = "biology.dev"
Cmd = "/home/dev/align"
QDate = 1768476900
RequestCpus = 4
RequestMemory = ifThenElse(isUndefined(MemoryUsage), 8192, 2 * MemoryUsage)
MaxRuntime = 20 * 3600
Requirements = TARGET.HasSingularity && regexp("^(Alma|Rocky)", TARGET.OpSysName)

ClusterId = 106
ProcId = 0
GlobalJobId = "submit.example.org#106.0#1768298400"
MyType = "Job"
Owner = "eve"
Department = "finance"
Cmd = "/home/eve/report.exe"
QDate = 1768298400
RequestCpus = 1
RequestMemory = 4096
MaxRuntime = 1 * 3600
Requirements = TARGET.OpSys == "WINDOWS"

ClusterId = 107
ProcId = 0
GlobalJobId = "submit.example.org#107.0#1768456800"
MyType = "Job"
Owner = "fay"
Department = "physics"
AccountingGroup = "physics.fay"
Cmd = "/home/fay/fold"
QDate = 1768456800
RequestCpus = 12
RequestMemory = 32 * 1024
MaxRuntime = 8 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.OpSys == "LINUX"

ClusterId = 108
ProcId = 0
GlobalJobId = "submit.example.org#108.0#1768384800"
MyType = "Job"
Owner = "fay"
Department = "physics"
AccountingGroup = "physics.fay"
Cmd = "/home/fay/render"
QDate = 1768384800
RequestCpus = 4
RequestMemory = 192 * 1024
MaxRuntime = 4 * 3600
Requirements = TARGET.Arch == "aarch64" && TARGET.Memory >= RequestMemory

ClusterId = 97
ProcId = 0
GlobalJobId = "submit.example.org#97.0#1768459800"
MyType = "Job"
Owner = "ben"
Department = "biology"
AccountingGroup = "biology.ben"
Cmd = "/home/ben/blast"
QDate = 1768459800
RequestCpus = 4
RequestMemory = 30720
MaxRuntime = 12 * 3600
Requirements = TARGET.Arch == "X86_64"
JobStatus = 2
RemoteHost = "slot1_1@node1.example.org"
JobCurrentStartDate = 1768460400

ClusterId = 97
ProcId = 1
GlobalJobId = "submit.example.org#97.1#1768470600"
MyType = "Job"
Owner = "ben"
Department = "biology"
AccountingGroup = "biology.ben"
Cmd = "/home/ben/blast"
QDate = 1768470600
RequestCpus = 4
RequestMemory = 30720
MaxRuntime = 12 * 3600
Requirements = TARGET.Arch == "X86_64"
JobStatus = 2
RemoteHost = "slot1_2@node1.example.org"
JobCurrentStartDate = 1768471200

ClusterId = 98
ProcId = 0
GlobalJobId = "submit.example.org#98.0#1768467000"
MyType = "Job"
Owner = "ada"
Department = "physics"
AccountingGroup = "physics.ada"
Cmd = "/home/ada/lattice"
QDate = 1768467000
RequestCpus = 12
RequestMemory = 49152
MaxRuntime = 12 * 3600
Requirements = TARGET.Arch == "X86_64"
JobStatus = 2
RemoteHost = "slot1_1@node2.example.org"
JobCurrentStartDate = 1768467600

ClusterId = 98
ProcId = 1
GlobalJobId = "submit.example.org#98.1#1768476000"
MyType = "Job"
Owner = "ada"
Department = "physics"
AccountingGroup = "physics.ada"
Cmd = "/home/ada/lattice"
QDate = 1768476000
RequestCpus = 12
RequestMemory = 49152
MaxRuntime = 12 * 3600
Requirements = TARGET.Arch == "X86_64"
JobStatus = 2
RemoteHost = "slot1_2@node2.example.org"
JobCurrentStartDate = 1768476600

ClusterId = 99
ProcId = 0
GlobalJobId = "submit.example.org#99.0#1768474200"
MyType = "Job"
Owner = "cho"
Department = "vision"
AccountingGroup = "vision.cho"
Cmd = "/home/cho/augment"
QDate = 1768474200
RequestCpus = 16
RequestMemory = 65536
RequestGPUs = 1
MaxRuntime = 12 * 3600
Requirements = TARGET.Arch == "X86_64"
JobStatus = 2
RemoteHost = "slot1_1@gpu1.example.org"
JobCurrentStartDate = 1768474800

ClusterId = 101
ProcId = 0
MyType = "Job"
Owner = "ada"
Department = "physics"
Cmd = "/home/ada/simulate"
RequestCpus = 1
RequestMemory = 2048
MaxRuntime = 2 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.OpSys == "LINUX"
Rank = TARGET.KFlops

ClusterId = 102
ProcId = 0
MyType = "Job"
Owner = "ben"
Department = "biology"
Cmd = "/home/ben/assemble"
RequestCpus = 32
RequestMemory = 512 * 1024
RequestDisk = 500000000
MaxRuntime = 48 * 3600
Requirements = TARGET.Arch == "X86_64" && TARGET.Disk >= RequestDisk

ClusterId = 103
ProcId = 0
MyType = "Job"
Owner = "cho"
Department = "vision"
Cmd = "/home/cho/train"
RequestCpus = 8
RequestMemory = 64 * 1024
RequestGPUs = 2
RequireGPUs = Capability >= 8.0 && GlobalMemoryMb >= 40000
MaxRuntime = 24 * 3600
Requirements = countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs

ClusterId = 104
ProcId = 0
MyType = "Job"
Owner = "cho"
Department = "vision"
Cmd = "/home/cho/predict"
RequestCpus = 2
RequestMemory = 8192
RequestGPUs = 1
MaxRuntime = 1 * 3600
Requirements = TARGET.GPUs >= RequestGPUs
Rank = -TARGET.Memory

ClusterId = 105
ProcId = 0
MyType = "Job"
Owner = "dev"
Department = "biology"
Cmd = "/home/dev/align"
RequestCpus = 4
RequestMemory = ifThenElse(isUndefined(MemoryUsage), 8192, 2 * MemoryUsage)
MaxRuntime = 20 * 3600
Requirements = TARGET.HasSingularity && regexp("^(Alma|Rocky)", TARGET.OpSysName)

ClusterId = 106
ProcId = 0
MyType = "Job"
Owner = "eve"
Department = "finance"
Cmd = "/home/eve/report.exe"
RequestCpus = 1
RequestMemory = 4096
MaxRuntime = 1 * 3600
Requirements = TARGET.OpSys == "WINDOWS"

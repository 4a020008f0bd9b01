"""A private SLURM of one node, with its own folder, munge key and ports."""
import contextlib
import getpass
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PATH = os.environ["PATH"] + ":/usr/sbin"
INSTALLED = all(shutil.which(name, path=PATH)
                for name in ("munged", "slurmctld", "slurmd", "sbatch"))
CPUS = 4  # whatever the machine has
GPUS = ["/dev/null", "/dev/zero"]  # SLURM takes any device file for one

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}({address})
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
# A requeued job waits for its credential to expire.
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
TmpFS={folder}
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
KillWait=2
GresTypes=gpu
NodeName={host} NodeAddr={address} CPUs={cpus} RealMemory=1000 Gres=gpu:{gpus}
PartitionName=all Nodes=ALL Default=YES
"""


def wait_for(condition, what):
    deadline = time.monotonic() + 120
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return outcome


def free_ports(address):
    with socket.create_server((address, 0)) as first, socket.create_server((address, 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        # Nothing of a real cluster's job or configuration may leak in.
        self.environment = {name: value for name, value in os.environ.items()
                            if not re.match("SLURM|SBATCH|SRUN|SCANCEL|SQUEUE|SINFO", name)}
        self.environment.update(PATH=PATH, SLURM_CONF=str(folder / "slurm.conf"),
                                OMPI_MCA_pml="ob1", OMPI_MCA_btl="self,vader")

    def configure(self):
        # SLURM can listen on every address or on its host name's, which on Debian is loopback.
        host = socket.gethostname()
        address = socket.gethostbyname(host)
        controller_port, node_port = free_ports(address)
        (self.folder / "slurm.conf").write_text(CONFIGURATION.format(
            host=host.split(".")[0], address=address, controller_port=controller_port,
            node_port=node_port, user=getpass.getuser(), folder=self.folder, cpus=CPUS,
            gpus=len(GPUS)))
        (self.folder / "gres.conf").write_text("".join(f"Name=gpu File={gpu}\n" for gpu in GPUS))
        (self.folder / "spool").mkdir()
        (self.folder / "munge.key").touch(0o600)
        (self.folder / "munge.key").write_bytes(os.urandom(128))

    @contextlib.contextmanager
    def daemon(self, *words):
        """Its log goes to standard error, which pytest shows after a failure."""
        with subprocess.Popen(words, env=self.environment, cwd=self.folder) as process:
            try:
                yield
            finally:
                process.terminate()

    def call(self, *words, **variables):
        return subprocess.run([str(word) for word in words], env={**self.environment, **variables},
                              stdout=subprocess.PIPE, text=True, check=True, timeout=60).stdout

    def submit(self, *words, **variables):
        return Job(self, self.call("sbatch", "--parsable", *words, **variables).strip())

    def cancel_all(self):
        self.call("scancel", "--partition=all")
        wait_for(lambda: not self.call("squeue", "--noheader"), "the jobs to end")


class Job:
    def __init__(self, cluster, number):
        self.cluster, self.number = cluster, number

    def __getitem__(self, field):
        description = self.cluster.call("scontrol", "show", "job", self.number)
        return re.search(rf"\b{field}=(\S*)", description)[1]

    def output(self):
        return Path(self["StdOut"]).read_text()

    def finish(self):
        """Waits, through any requeues, and returns the exit code."""
        wait_for(lambda: self["JobState"] in ("COMPLETED", "FAILED"), f"job {self.number}")
        print(self.output())
        code, signal = self["ExitCode"].split(":")
        assert signal == "0"
        return int(code)


@contextlib.contextmanager
def running_cluster():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        folder.chmod(0o755)  # munge wants its socket within everyone's reach
        cluster = Cluster(folder)
        cluster.configure()
        stack.enter_context(cluster.daemon(
            "munged", "--foreground", f"--socket={folder}/munge.socket",
            *(f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed"))))
        wait_for((folder / "munge.socket").exists, "munged")
        stack.enter_context(cluster.daemon("slurmctld", "-D"))
        stack.enter_context(cluster.daemon("slurmd", "-D"))
        wait_for(lambda: cluster.call("sinfo", "--noheader", "--format=%T") == "idle\n", "the node")
        stack.callback(cluster.cancel_all)
        yield cluster

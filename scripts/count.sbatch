#!/usr/bin/env bash
# Counts one shard in each task of a Slurm job array. See docs/clusters.md.
#
#   sbatch --array=1-K [SBATCH OPTION...] count.sbatch N K DIRECTORY [OPTION...]
#
#   --shard-offset I  Task T counts shard I + T [default: $SHARD_OFFSET, or 0]
#   --program PATH    The queens executable [default: $QUEENS, or queens on the PATH]
#
# Any other option goes to `queens count`. A task that reaches its time limit saves and requeues itself.
# One that is cancelled or preempted saves, and `queens merge` prints the command that resumes it.
#
#SBATCH --job-name=queens
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
# No -u: before bash 4.4, an empty array counts as unset.
set -eo pipefail

usage="usage: sbatch --array=1-K count.sbatch N K DIRECTORY [OPTION...]"
n=${1:?$usage} shard_count=${2:?$usage} directory=${3:?$usage} task_id=${SLURM_ARRAY_TASK_ID:?$usage}
shift 3

offset=${SHARD_OFFSET:-0} program=${QUEENS:-queens} options=()
# The command refuses an option that is given twice, so the user's own replace these.
threads=(--threads "${SLURM_CPUS_ON_NODE:?$usage}") progress=(--progress) has_plan=
while (($#)); do
  case $1 in
  --threads | --threads=*) threads=() ;;
  --quiet | --progress) progress=() ;;
  --plan | --plan=*) has_plan=yes ;;
  --shard-offset | --program) set -- "$1=${2:?$1 needs a value}" "${@:3}" ;;
  esac
  case $1 in
  --shard-offset=*) offset=${1#*=} ;;
  --program=*) program=${1#*=} ;;
  *) options+=("$1") ;;
  esac
  shift
done
if ! [[ $offset =~ ^[0-9]{1,7}$ ]]; then
  echo "count.sbatch: the shard offset must be a whole number below 10000000, not '$offset'" >&2
  exit 2
fi
shard=$((10#$offset + task_id))
mkdir -p -- "$directory"

# print_directive OPTION VALUE
print_directive() {
  case $2 in
  '' | '(null)' | N/A) ;;
  *) printf '#SBATCH --%s="%s"\n' "$1" "$2" ;;
  esac
}

# This script, with the job's resources and options built in. `queens merge` reads max_task_id.
print_resubmit_script() {
  local job time_limit gres features max_array_size path
  job=$(squeue --noheader --jobs="${SLURM_ARRAY_JOB_ID}_$task_id" --format='%l %b %f') || return
  read -r time_limit gres features <<<"$job"
  max_array_size=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }') || return
  path=$(command -v -- "$program") || return
  [[ $path == /* ]] || path=$PWD/$path
  echo '#!/usr/bin/env bash'
  echo "# max_task_id=$((max_array_size - 1))"
  grep '^#SBATCH' "$0"
  print_directive partition "$SLURM_JOB_PARTITION"
  print_directive account "$SLURM_JOB_ACCOUNT"
  print_directive qos "$SLURM_JOB_QOS"
  print_directive time "$time_limit"
  print_directive constraint "$features"
  print_directive cpus-per-task "$SLURM_CPUS_ON_NODE"
  print_directive mem "$SLURM_MEM_PER_NODE"
  print_directive mem-per-cpu "$SLURM_MEM_PER_CPU"
  print_directive mem-per-gpu "$SLURM_MEM_PER_GPU"
  print_directive gres "${gres//gres[:\/]/}"
  print_directive gpus "${SLURM_GPUS:-$SLURM_GPUS_PER_TASK}"
  [ "$SLURM_EXPORT_ENV" != NONE ] || print_directive export NONE
  echo 'is_resubmission=yes'
  echo "set -- \"\${@:1:3}\"$(printf ' %q' "--program=$path" "${options[@]}") \"\${@:4}\""
  cat "$0"
}

resubmit=$directory/resubmit.sbatch
if [ -n "$SLURM_JOB_ID" ] && [ -z "${is_resubmission:-}" ] &&
  { [ "$task_id" = "$SLURM_ARRAY_TASK_MIN" ] || ! [ -e "$resubmit" ]; }; then
  temporary=$directory/.resubmit.$SLURM_JOB_ID
  if ! { print_resubmit_script >"$temporary" && mv -- "$temporary" "$resubmit"; }; then
    rm -f -- "$temporary"
    echo "count.sbatch: cannot write $resubmit; counting anyway" >&2
  fi
fi

# A new shard follows the plan of those in the directory, which an older version may have begun.
plan=() header=
if [ -z "$has_plan" ] && ! [ -s "$directory/$shard.txt" ]; then
  for file in "$directory"/*.txt; do
    if [ -s "$file" ] && read -r header <"$file" && [[ $header =~ \ n=$n\ plan=([0-9a-f]{8}) ]]; then
      plan=(--plan "${BASH_REMATCH[1]}")
      break
    fi
  done
fi

# In the background, because the shell runs no trap while it waits for a command in the foreground.
"$program" count "$n" --shard "$shard/$shard_count" --checkpoint "$directory/$shard.txt" \
  "${threads[@]}" "${progress[@]}" "${plan[@]}" "${options[@]}" &
count=$!
out_of_time=
trap 'out_of_time=yes; kill -TERM "$count"' USR1
trap 'kill -TERM "$count"' TERM

# A signal ends the wait but not yet the count.
status=0
wait "$count" || status=$?
if ((status > 128)); then
  status=0
  wait "$count" || status=$?
fi

if [ -n "$out_of_time" ] && ((status == 3)); then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$task_id"
fi
exit "$status"

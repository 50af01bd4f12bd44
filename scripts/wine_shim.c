/*
 * Lets Deno run under Wine 8, and makes Wine as strict as Windows where think could tell them apart.
 * It is built as bcryptprimitives.dll, which Deno loads and that Wine lacks. It is for tests only.
 */
#include <windows.h>
#include <ntsecapi.h>
#include <string.h>
#include <wchar.h>
#include <winternl.h>

#define LONGEST_PATH 4096
#define FILE_RENAME_INFO_EX_CLASS 22
#define STATUS_LOCK_CONFLICT ((NTSTATUS)0xC0000054)

/* The one function that the real library is loaded for. */
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
  return RtlGenRandom(buffer, (ULONG)length);
}

/* V8 crashes on Wine's partial VirtualAlloc2, and does without it if it finds none. */
static FARPROC WINAPI getProcAddressHiding(HMODULE library, LPCSTR name) {
  BOOL isHidden = !IS_INTRESOURCE(name) && strcmp(name, "VirtualAlloc2") == 0;
  return isHidden ? NULL : GetProcAddress(library, name);
}

/* NTFS can rename a file over one that is open. Wine cannot, so the open one moves out of the way. */
static BOOL renameOverOpenFile(HANDLE file, const WCHAR *target) {
  WCHAR source[LONGEST_PATH];
  WCHAR displaced[LONGEST_PATH];
  if (!GetFinalPathNameByHandleW(file, source, LONGEST_PATH - 32, 0)) return FALSE;
  wcscpy(displaced, source);
  wcscat(displaced, L".displaced");
  if (!MoveFileW(target, displaced)) return FALSE;
  BOOL isRenamed = MoveFileW(source, target);
  if (isRenamed) DeleteFileW(displaced);
  else MoveFileW(displaced, target);
  return isRenamed;
}

/* With THINK_WINE_FAT set, the drive behaves as FAT does. */
static BOOL WINAPI setFileInformationAsNtfs(HANDLE file, FILE_INFO_BY_HANDLE_CLASS kind, void *info, DWORD size) {
  BOOL isNtfs = GetEnvironmentVariableA("THINK_WINE_FAT", NULL, 0) == 0;
  if (isNtfs && kind == FILE_RENAME_INFO_EX_CLASS) {
    return renameOverOpenFile(file, ((FILE_RENAME_INFO *)info)->FileName);
  }
  return SetFileInformationByHandle(file, kind, info, size);
}

static BOOL isLockedByAnotherHandle(HANDLE file) {
  OVERLAPPED firstByte = {0};
  if (GetFileType(file) != FILE_TYPE_DISK) return FALSE;
  if (!LockFileEx(file, LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &firstByte)) {
    return GetLastError() == ERROR_LOCK_VIOLATION;
  }
  UnlockFileEx(file, 0, 1, 0, &firstByte);
  return FALSE;
}

typedef NTSTATUS NTAPI ReadFunction(
  HANDLE file, HANDLE event, void *callback, void *context, IO_STATUS_BLOCK *result,
  void *buffer, ULONG length, void *offset, void *key);

static ReadFunction *winesRead;

/* On Windows a lock bars reading too. In Wine it bars only other locks. */
static NTSTATUS NTAPI readHonouringLocks(
  HANDLE file, HANDLE event, void *callback, void *context, IO_STATUS_BLOCK *result,
  void *buffer, ULONG length, void *offset, void *key) {
  if (isLockedByAnotherHandle(file)) {
    result->Status = STATUS_LOCK_CONFLICT;
    return STATUS_LOCK_CONFLICT;
  }
  return winesRead(file, event, callback, context, result, buffer, length, offset, key);
}

static void *exportOf(const char *library, const char *name) {
  return (void *)GetProcAddress(GetModuleHandleA(library), name);
}

/* Points the program's imports of one function at another. */
static void redirect(void *original, void *replacement) {
  BYTE *program = (BYTE *)GetModuleHandleA(NULL);
  IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(program + ((IMAGE_DOS_HEADER *)program)->e_lfanew);
  IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
  void **imports = (void **)(program + table.VirtualAddress);
  DWORD protection;
  VirtualProtect(imports, table.Size, PAGE_READWRITE, &protection);
  for (size_t index = 0; index < table.Size / sizeof *imports; index++) {
    if (imports[index] == original) imports[index] = replacement;
  }
  VirtualProtect(imports, table.Size, protection, &protection);
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
  if (reason != DLL_PROCESS_ATTACH) return TRUE;
  winesRead = exportOf("ntdll", "NtReadFile");
  redirect(winesRead, readHonouringLocks);
  redirect(exportOf("kernel32", "GetProcAddress"), getProcAddressHiding);
  redirect(exportOf("kernel32", "SetFileInformationByHandle"), setFileInformationAsNtfs);
  return TRUE;
}

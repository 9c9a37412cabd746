// Stands in for g++.exe under Wine. Debian's MinGW is a Linux program, and Wine cannot wait for one of those, so this
// leaves its arguments in a file and waits for the test to run the compiler.

#include <stdio.h>
#include <windows.h>

int main(void) {
  int count, status;
  wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
  FILE *request = fopen("C:/compile/draft", "wb"), *answer;
  for (int at = 1; at < count; at++) fwrite(words[at], sizeof(wchar_t), wcslen(words[at]) + 1, request);
  fclose(request);
  rename("C:/compile/draft", "C:/compile/request");
  while (!(answer = fopen("C:/compile/answer", "rb"))) Sleep(20);
  status = fgetc(answer) - '0';
  for (int byte; (byte = fgetc(answer)) != EOF;) fputc(byte, stderr);
  fclose(answer);
  remove("C:/compile/answer");
  return status;
}

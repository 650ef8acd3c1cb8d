# Model-written and unpiloted.
# Generator: letter-analogies, difficulty 2.
kind: text
accept:
- answer: FNTNF
  points: 100
- answer: F N T N F
  points: 100
- answer: F, N, T, N, F
  points: 100
- answer: F-N-T-N-F
  points: 100
reject:
- FNT
- F N T
- TNF
- T N F
- NTF
- N T F
- FNU
- F N U
- ENTNF
- E N T N F
- GNTNF
- G N T N F
- NTNF
- N T N F
- FMTNF
- F M T N F
- FOTNF
- F O T N F
- FTNF
- F T N F
- FNSNF
- F N S N F
- FNUNF
- F N U N F
- FNNF
- F N N F
- FNTMF
- F N T M F
- FNTOF
- F N T O F
- FNTF
- F N T F
- FNTNE
- F N T N E
- FNTNG
- F N T N G
- FNTN
- F N T N
area: patterns
family: analogy-mirror
language: en

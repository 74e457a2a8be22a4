:- module(explain,
          [ mismatches/5        % +G, +Diagnosis, +Left, +Right, -Mismatches
          ]).

/** <module> Why two categories do not combine

A rule nearly fits if its head does, once each variable in it is made distinct.
The first of the equations and goals that then fails is the reason.
*/

%!  mismatches(+G, +Diagnosis, +Left, +Right, -Mismatches) is det.
%
%   Left and Right are the text of two categories. Mismatches has a [Rule, Reason]
%   for each rule that nearly fits.

mismatches(G, D, LeftText, RightText, Mismatches) :-
    term_string(Left, LeftText, [module(D)]),
    term_string(Right, RightText, [module(D)]),
    findall([Name, Reason],
            ( clause(G:combine(Rule, L:_, R:_, _), Body, Clause),
              phrase(fitted(L-R, Left-Right), Equations),
              comma_list(Body, Goals),
              append(Equations, Goals, All),
              clause_property(Clause, module(Module)),
              first_failure(All, Module, Goal),
              atom_string(Rule, Name),
              reason(D, Goal, Reason)
            ),
            Mismatches).

fitted(Pattern, Term) -->
    (   { compound(Pattern) }
    ->  { Pattern =.. [Name|Patterns], Term =.. [Name|Terms] },
        foldl(fitted, Patterns, Terms)
    ;   [Pattern = Term]
    ).

first_failure([Goal|Goals], Module, Failed) :-
    (   Module:Goal
    ->  first_failure(Goals, Module, Failed)
    ;   strip_module(Goal, _, Failed)
    ).

reason(D, Goal, Reason) :-
    (   D:complaint(Goal, Format-Arguments)
    ->  format(string(Reason), Format, Arguments)
    ;   format(string(Reason), "~W fails", [Goal, [quoted(true), module(D)]])
    ).
